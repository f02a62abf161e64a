import type { JSX } from 'preact';
import { TEMPLATE } from '../../examples.ts';
import { Anchor } from '../../parts/anchor.tsx';
import type { Asked } from '../../use-answer.ts';
import type { Description } from '../../worker/catalogue.ts';
import type { Reference } from '../../worker/context.ts';
import { Comparison } from './comparison.tsx';
import { Findings } from './findings.tsx';
import { Workbench } from './workbench.tsx';

interface Props {
  readonly reference: Reference;
  /** Rules with a mistake have no description, and this view must still show them. */
  readonly described: Asked<Description>;
}

function NoRulesFile({ title, rules }: Description): JSX.Element {
  return (
    <section class="card column">
      <h3>{title} has no rules file to edit</h3>
      {rules.map((rule) => (
        <span class="muted">{rule}</span>
      ))}
      <div class="row">
        <Anchor class="button" to={TEMPLATE}>
          Start a game of your own
        </Anchor>
      </div>
    </section>
  );
}

export function DesignView({ reference, described: { data, latest, fault } }: Props): JSX.Element {
  const text = reference.rules ?? latest?.text;
  return (
    <div class="design">
      <div class="column">
        {text === undefined ? (
          data && <NoRulesFile {...data} />
        ) : (
          <Workbench reference={reference} text={text} fault={fault} />
        )}
        {data && data.options.length > 0 && (
          <div class="comparison">
            <Comparison key={JSON.stringify(reference)} reference={reference} description={data} />
          </div>
        )}
      </div>
      <div class="column">
        <Findings reference={reference} description={data} isFaulty={fault !== undefined} />
      </div>
    </div>
  );
}

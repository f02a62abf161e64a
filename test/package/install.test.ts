import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { scratchFolder } from '../command-line.ts';
import { blocksOf } from '../docs/examples.ts';

it("installs from a git URL by the README's commands, under the default of npm 12", () => {
  const [repository, project, home] = [scratchFolder(), scratchFolder(), scratchFolder()];
  writeFileSync(join(repository, 'package.json'), JSON.stringify({ name: 'stand-in', version: '1.0.0' }));
  execSync('git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm Begin', {
    cwd: repository,
  });
  writeFileSync(join(project, 'package.json'), '{}');
  writeFileSync(join(home, '.npmrc'), 'allow-git=none\naudit=false\nfund=false\nupdate-notifier=false\n');
  const { text } = blocksOf(readFileSync('README.md', 'utf8')).find((block) =>
    block.text.includes('git+URL'),
  );
  const commands = `${text.replace('URL', pathToFileURL(repository).href)}npm ci`;
  execSync(`set -e\n${commands}`, {
    cwd: project,
    env: { PATH: process.env.PATH, HOME: home },
    stdio: 'pipe',
  });
  expect(readFileSync(join(project, 'node_modules/stand-in/package.json'), 'utf8')).toContain('1.0.0');
});

#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { launch } from './launch.ts';

const program = launch();
// Most of a command's JavaScript runs once, on the rules. Node 20 optimises it so eagerly that the compiler takes up to two
// fifths of a short command's processor time, so it is told to wait eight times as long. Later versions have no such flag.
// It is set after the launch, because V8 refuses bytecode that was saved under other flags.
if (process.versions.v8.startsWith('11.3.')) setFlagsFromString('--interrupt-budget=1000000');
void program.main(process.argv.slice(2));

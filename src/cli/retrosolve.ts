#!/usr/bin/env node
import { launch } from './launch.ts';

void launch().main(process.argv.slice(2));

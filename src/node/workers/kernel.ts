import { workerData } from 'node:worker_threads';
import { serveCrew, type Enlistment } from '../../engines/crew.ts';

serveCrew(workerData as Enlistment);

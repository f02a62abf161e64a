import { serveCrew, type Enlistment } from '../../engines/crew.ts';

addEventListener('message', ({ data }: MessageEvent<Enlistment>) => serveCrew(data));

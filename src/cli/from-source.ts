/** `npm run cli`: the command without a build. The built one starts from `launcher.ts`. */
import { main } from './main';

await main();

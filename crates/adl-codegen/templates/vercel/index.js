// Vercel runs the project's build first, so this is the code that `npm test` tests.
import { serve } from '../dist/runtime/serverless/vercel.js';

export default { fetch: serve };

import { runService } from '@maestrosmith/jobs';
import { startGateway } from './index.ts';

await runService(startGateway, { hasRoutes: true });

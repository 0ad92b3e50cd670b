import { runService } from '@maestrosmith/queue';
import { startGateway } from './index.ts';

await runService(startGateway, { hasRoutes: true });

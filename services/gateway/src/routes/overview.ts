import type { App, GatewayContext } from '../context.ts';
import { activityRoutes } from '../dashboard/activity-routes.ts';
import { operationRoutes } from '../dashboard/operation-routes.ts';
import { projectRoutes } from '../dashboard/project-routes.ts';
import { RunHistory } from '../dashboard/run-history.ts';
import { suiteRoutes } from '../dashboard/suite-routes.ts';

/** The routes that the dashboard needs besides the others. */
export function overviewRoutes(app: App, context: GatewayContext): void {
  const history = new RunHistory(context.store);
  projectRoutes(app, context, history);
  suiteRoutes(app, context, history);
  activityRoutes(app, context);
  operationRoutes(app, context);
}

export { GatewayHttp } from './http.ts';
export { followJob } from './job-events.ts';

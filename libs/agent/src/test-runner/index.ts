export type { AppOptions, Confirmation, Decision, GatewayApi, Remark, Stage, StateChange } from './ports.ts';
export { Thread } from './thread.ts';
export { takeTurn, type Turn } from './turn.ts';

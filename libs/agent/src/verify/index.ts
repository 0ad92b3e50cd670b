export { type VerifyContext, verifyFlow } from './verify-flow.ts';

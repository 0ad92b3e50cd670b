export { EventWriter } from './event-writer.ts';
export { holdLease, jobLease } from './lease.ts';
export { Notifier } from './notifier.ts';
export { repeat } from './repeat.ts';
export type { Service } from './service.ts';
export { openTransport } from './transport/open-transport.ts';
export type { Ticket, TicketQueue, Transport } from './transport/transport.ts';
export { deliverAgainLater, type Holder, STALL_TUNING, startQueueWorker } from './worker.ts';

// The baseline: as little as Fastify, BullMQ and pg can do. It is started once as the server and once as the worker.
import { Queue, QueueEvents, Worker } from 'bullmq';
import Fastify from 'fastify';
import pg from 'pg';

const connection = { url: process.env.REDIS_URL };

if (process.argv[2] === 'worker') {
  await new Worker('bare', async () => ({ done: true }), { connection }).waitUntilReady();
  console.log('ready');
} else {
  const [queue, events] = [new Queue('bare', { connection }), new QueueEvents('bare', { connection })];
  const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
  await pool.query(`CREATE TABLE bare AS SELECT 'one' AS id, 'succeeded' AS status`);
  await events.waitUntilReady();
  const url = await Fastify()
    .post('/job', async ({ body }) =>
      (await queue.add('bare', body, { removeOnComplete: 100 })).waitUntilFinished(events),
    )
    .get('/row', async () => (await pool.query('SELECT * FROM bare WHERE id = $1', ['one'])).rows[0])
    .listen({ host: '127.0.0.1', port: 0 });
  console.log(`ready at ${url}`);
}

// Usage: node pg-boss.mjs URL fail|work. It prints the data of each job that it takes.
import { PgBoss } from 'pg-boss'

const [url, task] = process.argv.slice(2)
const boss = new PgBoss({ connectionString: url, supervise: false, schedule: false })
await boss.start()
if (task === 'fail') {
  await boss.createQueue('mail/eu')
  for (const to of ['ann', 'bo', 'cy']) {
    await boss.send('mail/eu', { to }, { retryLimit: 0 })
  }
}
for (const job of await boss.fetch('mail/eu', { batchSize: 10 })) {
  console.log(job.data.to)
  await (task === 'fail'
    ? boss.fail('mail/eu', job.id, new Error(`connect ETIMEDOUT 10.0.0.${job.data.to.length}:25`))
    : boss.complete('mail/eu', job.id))
}
await boss.stop({ graceful: false })

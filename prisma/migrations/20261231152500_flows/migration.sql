ALTER TABLE "Project" ADD COLUMN "suiteFiles" TEXT;
ALTER TABLE "Script" ADD COLUMN "healed" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "BatchCase" ADD COLUMN "kept" TEXT;

CREATE TABLE "Flow" (
    "projectId" TEXT NOT NULL,
    "lineage" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "nameKey" TEXT,
    "testCase" TEXT,
    "source" TEXT,
    "marks" TEXT[],
    "askedAt" TIMESTAMPTZ(3),
    "newestId" TEXT,
    "offer" TEXT,
    "removedAt" TIMESTAMPTZ(3),
    "revision" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Flow_pkey" PRIMARY KEY ("projectId","lineage")
);
-- Every look-up would read through the list of pending entries, which only a vacuum empties.
CREATE INDEX "Flow_marks_idx" ON "Flow" USING GIN ("marks") WITH (fastupdate = off);
CREATE UNIQUE INDEX "Flow_nameKey_projectId_key" ON "Flow"("nameKey", "projectId");
ALTER TABLE "Flow" ADD CONSTRAINT "Flow_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

UPDATE "BatchCase" SET kept = '{"kept":{"why":"edited","stale":false,"reason":"It was edited or healed, and may not match the case."}}'
WHERE status = 'kept';
UPDATE "Script" SET healed = true WHERE "jobId" LIKE 'heal:%' OR "jobId" LIKE 'impact:%';
-- An imported flow is a person's work.
UPDATE "Script" SET edited = true WHERE engine = 'manual';
-- The verdict of a flow from a description was only in its job, which expires. The columns are read as text, since
-- PostgreSQL's JSON operators refuse a NUL in users' text.
UPDATE "Script" script SET made = '{"provenance":{"inputs":"","widgets":""},"flow":' || job.result || '}'
FROM "Job" job WHERE script.made IS NULL AND job.id = script."jobId" AND job.kind = 'generate' AND job.result IS NOT NULL;

-- The mark "unread" has the service read a flow's case when it next looks for one.
INSERT INTO "Flow" ("projectId", lineage, name, marks, "newestId", "askedAt")
SELECT DISTINCT ON (script."projectId", lineage) script."projectId", lineage, name, '{unread}', script.id,
  coalesce(job."createdAt", script."createdAt")
FROM "Script" script LEFT JOIN "Job" job ON NOT edited AND job.id = split_part("jobId", '_', 1)
ORDER BY script."projectId", lineage, version DESC;

-- A flow from a description is known by that.
UPDATE "Flow" flow
SET "testCase" = '{"title":' || substring(job.input FROM '"description":("(?:[^"\\]|\\.)*")') || ',"steps":[]}'
FROM (
  SELECT DISTINCT ON (script."projectId", lineage) script."projectId", lineage, input
  FROM "Script" script JOIN "Job" ON "Job".id = "jobId" AND kind = 'generate' ORDER BY script."projectId", lineage, version DESC
) AS job
WHERE job."projectId" = flow."projectId" AND job.lineage = flow.lineage AND job.input LIKE '%"inputMethod":"description"%';

-- A batch has the case that a script was stored without, and the cases that it has yet to do or may retry.
INSERT INTO "Flow" ("projectId", lineage, name, marks, "testCase")
SELECT DISTINCT ON (job."projectId", lineage) job."projectId", lineage,
  coalesce(nullif(btrim(left(regexp_replace(
    lower(substring(one.input FROM '"title":"((?:[^"\\]|\\.)*)"')), '[^[:alnum:]]+', '_', 'g'
  ), 60), '_'), ''), 'flow') || '.yaml',
  '{unread}', one.input
FROM "BatchCase" one JOIN "Job" job ON job.id = one."batchId" WHERE lineage <> ''
ORDER BY job."projectId", lineage, job."createdAt" DESC
ON CONFLICT ("projectId", lineage) DO UPDATE SET "testCase" = excluded."testCase";

-- Of namesakes, the first keeps the name, as it did in a batch's archive. Where a flow calls that name, it stays with
-- the one saved last, which is the one that the call reached.
CREATE TEMPORARY TABLE place AS
WITH shared AS MATERIALIZED (
  SELECT "projectId", name FROM "Flow" WHERE "newestId" IS NOT NULL GROUP BY "projectId", name HAVING count(*) > 1
), caller AS MATERIALIZED (
  SELECT flow."projectId", code FROM "Flow" flow JOIN "Script" script ON script.id = flow."newestId" WHERE code ~ '\.ya?ml'
), called AS MATERIALIZED (
  SELECT * FROM shared WHERE EXISTS (
    SELECT FROM caller WHERE caller."projectId" = shared."projectId" AND EXISTS (
      SELECT FROM regexp_matches(code, '(?:[\s"'']|\./)([^\s"''/]+\.ya?ml)', 'g') AS written WHERE written[1] = shared.name
    )
  )
)
SELECT flow."projectId", flow.lineage, flow.name, (lower(flow.name) ~ '^config\.ya?ml$')::int + row_number() OVER (
  PARTITION BY flow."projectId", lower(flow.name)
  ORDER BY CASE WHEN called.name IS NOT NULL THEN newest."createdAt" END DESC NULLS LAST,
    split_part(first."jobId", '_', 1) COLLATE "C" NULLS LAST, length(first."jobId"), first."jobId" COLLATE "C", flow.lineage
) AS number
FROM "Flow" flow
LEFT JOIN called USING ("projectId", name)
LEFT JOIN "Script" newest ON newest.id = flow."newestId"
LEFT JOIN "Script" first ON first."projectId" = flow."projectId" AND first.lineage = flow.lineage AND first.version = 1;

UPDATE "Flow" flow SET "nameKey" = lower(flow.name) FROM place
WHERE place."projectId" = flow."projectId" AND place.lineage = flow.lineage AND number = 1;

-- The others take the free numbers in turn.
WITH namesake AS MATERIALIZED (
  SELECT "projectId", lineage, name, lower(name) AS key,
    row_number() OVER (PARTITION BY "projectId", lower(name) ORDER BY number) AS turn
  FROM place WHERE number > 1
), numbered AS MATERIALIZED (
  SELECT "projectId", regexp_replace("nameKey", '_\d+(\.ya?ml)?$', '\1') AS key,
    substring("nameKey" FROM '_(\d+)(?:\.ya?ml)?$') AS number
  FROM "Flow" WHERE "nameKey" ~ '_\d+(\.ya?ml)?$'
), wanted AS (
  SELECT "projectId", key, count(*) AS count
  FROM (SELECT "projectId", key FROM namesake UNION ALL SELECT "projectId", key FROM numbered) AS every GROUP BY "projectId", key
), free AS (
  SELECT "projectId", key, number, row_number() OVER (PARTITION BY "projectId", key ORDER BY number::int) AS turn FROM (
    SELECT "projectId", key, generate_series(2, count + 1)::text AS number FROM wanted EXCEPT SELECT * FROM numbered
  ) AS unused
), renamed AS (
  SELECT "projectId", lineage, regexp_replace(name, '(\.ya?ml)?$', '_' || number || '\1') AS name
  FROM namesake JOIN free USING ("projectId", key, turn)
)
UPDATE "Flow" flow SET name = renamed.name, "nameKey" = lower(renamed.name) FROM renamed
WHERE renamed."projectId" = flow."projectId" AND renamed.lineage = flow.lineage;

DROP TABLE place;

UPDATE "Script" script SET name = flow.name FROM "Flow" flow WHERE script.id = flow."newestId" AND script.name <> flow.name;

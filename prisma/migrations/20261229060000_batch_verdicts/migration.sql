-- Gives the results of earlier batches their counts by verdict. Those scripts have no verdict of their own, and none
-- is a mismatch. The columns are read as text, since PostgreSQL's JSON operators refuse a NUL in users' text.
UPDATE "Job" job SET result = left(job.result, -1) || ',"verdicts":' || (
  SELECT json_build_object(
    'verified', count(*) FILTER (WHERE verdict = 'verified'),
    'mismatch', 0,
    'unproven', count(*) FILTER (WHERE verdict = 'unproven'),
    'draft', count(*) FILTER (WHERE verdict = 'draft')
  )::text FROM (
    SELECT CASE
      WHEN script.code ~ '(?n)^[^#]*condition: ["'']?\$\{false\}' THEN 'unproven'
      WHEN NOT script.edited AND script.made LIKE '%"verified":true,"cached":%' THEN 'verified'
      ELSE 'draft'
    END AS verdict
    FROM "BatchCase" one JOIN "Script" script ON script.id = one."scriptId" WHERE one."batchId" = job.id
  ) AS cases
) || '}'
WHERE job.kind = 'batch' AND job.result NOT LIKE '%"verdicts":%';

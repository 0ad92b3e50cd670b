-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "attempts" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "holder" TEXT,
ADD COLUMN     "notifyAt" TIMESTAMPTZ(3),
ADD COLUMN     "notifyTries" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "queue" TEXT;

-- CreateTable
CREATE TABLE "Total" (
    "series" TEXT NOT NULL,
    "value" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "Total_pkey" PRIMARY KEY ("series")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "projectId" TEXT,
    "readOnly" BOOLEAN NOT NULL,
    "createdAt" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" TIMESTAMPTZ(3),
    "lastUsedAt" TIMESTAMPTZ(3),
    "revokedAt" TIMESTAMPTZ(3),

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_digest_key" ON "ApiKey"("digest");

-- CreateIndex
CREATE INDEX "Job_notifyAt_idx" ON "Job"("notifyAt");

-- The jobs that are open now get the name of their queue.
UPDATE "Job" SET "queue" = CASE
  WHEN "device" IS NOT NULL THEN 'device-' || left(encode(sha256(convert_to("device", 'UTF8')), 'hex'), 24)
  WHEN "kind" IN ('sync', 'batch') THEN "kind"
  WHEN "sealedEnv" IS NOT NULL THEN 'live'
  ELSE 'generate'
END WHERE "status" IN ('queued', 'running');

-- AlterTable
ALTER TABLE "Script" ADD COLUMN     "edited" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "made" TEXT;

-- CreateTable
CREATE TABLE "Batch" (
    "id" TEXT NOT NULL,
    "registryId" TEXT,

    CONSTRAINT "Batch_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BatchCase" (
    "batchId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "lineage" TEXT NOT NULL,
    "input" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "queuedAt" TIMESTAMPTZ(3),
    "bulkId" TEXT,
    "scriptId" TEXT,
    "error" TEXT,

    CONSTRAINT "BatchCase_pkey" PRIMARY KEY ("batchId","position")
);

-- CreateTable
CREATE TABLE "RateLimit" (
    "name" TEXT NOT NULL,
    "turnAt" TIMESTAMPTZ(6) NOT NULL,

    CONSTRAINT "RateLimit_pkey" PRIMARY KEY ("name")
);

-- CreateIndex
CREATE INDEX "BatchCase_batchId_status_position_idx" ON "BatchCase"("batchId", "status", "position");

-- AddForeignKey
ALTER TABLE "Batch" ADD CONSTRAINT "Batch_id_fkey" FOREIGN KEY ("id") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BatchCase" ADD CONSTRAINT "BatchCase_batchId_fkey" FOREIGN KEY ("batchId") REFERENCES "Batch"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Until now, every version that no generate job made came from an edit, a heal or a rename.
UPDATE "Script" SET "edited" = true
WHERE NOT EXISTS (SELECT 1 FROM "Job" WHERE "Job"."id" = "Script"."jobId" AND "Job"."kind" = 'generate');

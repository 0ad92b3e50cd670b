-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "device" TEXT,
ADD COLUMN     "progress" TEXT,
ADD COLUMN     "sealedEnv" TEXT,
ADD COLUMN     "touchedAt" TIMESTAMPTZ(3);

-- AlterTable
ALTER TABLE "WorkerLease" ADD COLUMN     "offer" TEXT;

-- CreateTable
CREATE TABLE "Artifact" (
    "jobId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "contentType" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "Artifact_pkey" PRIMARY KEY ("jobId","name")
);

-- AddForeignKey
ALTER TABLE "Artifact" ADD CONSTRAINT "Artifact_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "stepBook" TEXT;

-- AlterTable
ALTER TABLE "Batch" ADD COLUMN     "stepBook" TEXT;

-- CreateIndex
CREATE INDEX "ModelCall_projectId_requestDigest_idx" ON "ModelCall"("projectId", "requestDigest");

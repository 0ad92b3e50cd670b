-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "parentId" TEXT,
ADD COLUMN     "part" TEXT;

-- CreateIndex
CREATE INDEX "Job_parentId_idx" ON "Job"("parentId");

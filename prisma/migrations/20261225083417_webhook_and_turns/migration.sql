-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "currentTurn" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "turnsTaken" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "webhookHash" TEXT;

-- CreateIndex
CREATE INDEX "RegistryVersion_projectId_createdAt_idx" ON "RegistryVersion"("projectId", "createdAt");

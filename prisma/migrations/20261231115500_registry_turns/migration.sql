-- AlterTable
ALTER TABLE "RegistryVersion" ADD COLUMN     "turn" INTEGER NOT NULL DEFAULT 0;

UPDATE "RegistryVersion" version SET turn = project."currentTurn"
FROM "Project" project WHERE project."currentRegistryId" = version.id;

-- CreateTable
CREATE TABLE "GreenRecord" (
    "projectId" TEXT NOT NULL,
    "flow" TEXT NOT NULL,
    "platform" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "updatedAt" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "GreenRecord_pkey" PRIMARY KEY ("projectId","flow","platform")
);

-- AddForeignKey
ALTER TABLE "GreenRecord" ADD CONSTRAINT "GreenRecord_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

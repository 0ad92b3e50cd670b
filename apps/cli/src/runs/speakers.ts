interface Speaker {
  say(line: string): void;
  end(): void;
}

/** Keeps the lines of jobs that run side by side together: the oldest speaks at once, and the others when it has ended. */
export function speakersOn(say: (line: string) => void): () => Speaker {
  const queue: { lines: string[]; hasEnded: boolean }[] = [];
  const flush = (): void => {
    for (let [first] = queue; first; [first] = queue) {
      for (const line of first.lines.splice(0)) say(line);
      if (!first.hasEnded) return;
      queue.shift();
    }
  };
  return () => {
    const own = { lines: [] as string[], hasEnded: false };
    queue.push(own);
    return {
      say: (line) => (own.lines.push(line), flush()),
      end: () => ((own.hasEnded = true), flush()),
    };
  };
}

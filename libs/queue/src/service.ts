/** Anything that runs until it is closed. */
export interface Service {
  close(): Promise<void>;
}

/** What real nodes and the double both do. Each call resolves once there is a leader again, if there can be one. */
export interface Nodes {
  /** Ports on 127.0.0.1. */
  readonly ports: readonly number[];
  /** Kills every node, and keeps the files. */
  down(): Promise<void>;
  /** Starts the nodes that are dead, on the same ports. */
  up(): Promise<void>;
  /** Connections stay open and get no answer. */
  pause(): Promise<void>;
  /** Ends `pause` and `freezeLeader`. */
  resume(): Promise<void>;
  killLeader(): Promise<void>;
  freezeLeader(): Promise<void>;
  /** A backup of the running server. It means something only to `putBack`. */
  copyFiles(): Promise<unknown>;
  /** Restarts the server on the files of a backup. */
  putBack(files: unknown): Promise<void>;
  /** Restarts the server on no files. */
  empty(): Promise<void>;
  /** Begins to remove deleted events from `$all`, which only a real server does. */
  scavenge?(): Promise<void>;
  /** A user in no group. It needs TLS. */
  addUser(name: string, password: string): Promise<void>;
  stop(): Promise<void>;
}

export interface NodeOptions {
  /** Three nodes instead of one. */
  readonly cluster?: boolean;
  /** Turns TLS and accounts on. These are files, and the authority's is alone in its folder. */
  readonly tls?: { readonly key: string; readonly certificate: string; readonly authority: string };
  /** The system projections, which only a real server has. */
  readonly projections?: boolean;
}

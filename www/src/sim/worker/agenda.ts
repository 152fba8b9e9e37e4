/** The worker's jobs: a line of requests that take turns, and the jobs that run beside it. */

import type { Handler, Job } from "./handler.ts";

/** A job's place on the agenda. */
export interface Ticket extends Omit<Handler<never, unknown>, "start"> {
  /** 0 for a job that nobody asked for. */
  readonly id: number;
  readonly job: Job<unknown>;
  /** How to continue the job; null while it waits for a promise. */
  resume: (() => ReturnType<Job<unknown>["next"]>) | null;
  /** When it had its first slice. */
  startedAt: number;
  reportedAt: number;
}

export class Agenda {
  readonly line: Ticket[] = [];
  readonly beside: Ticket[] = [];

  /** `wake` is called when a job that was waiting for a promise can go on. */
  constructor(private readonly wake: () => void) {}

  /** Whether any job could use a slice now. */
  get ready(): boolean {
    return !!this.line[0]?.resume || this.beside.some((ticket) => ticket.resume);
  }

  add(id: number, manner: Omit<Handler<never, unknown>, "start">, job: Job<unknown>): void {
    const ticket = { ...manner, id, job, resume: () => job.next(), startedAt: Infinity, reportedAt: 0 };
    (ticket.role === "aside" ? this.beside : this.line).push(ticket);
  }

  find(id: number): Ticket | undefined {
    return [...this.line, ...this.beside].find((ticket) => ticket.id === id);
  }

  remove(ticket: Ticket): void {
    const list = this.line.includes(ticket) ? this.line : this.beside;
    if (list[0] === ticket) list.shift();
    else list.splice(list.indexOf(ticket), 1);
  }

  /** Puts `ticket` last among the jobs that run beside the line. */
  setAside(ticket: Ticket): void {
    this.remove(ticket);
    this.beside.push(ticket);
  }

  /** Rests `ticket` until `promise` has settled. */
  await(ticket: Ticket, promise: Promise<unknown>): void {
    const wake = (resume: Ticket["resume"]): void => {
      ticket.resume = resume;
      this.wake();
    };
    ticket.resume = null;
    promise.then(
      (value) => wake(() => ticket.job.next(value)),
      (error) => wake(() => ticket.job.throw(error)),
    );
  }
}

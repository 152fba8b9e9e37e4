/** The worker's jobs: a line of requests that take turns, and the jobs that run beside it. */

import type { Handler, Job } from "./handler.ts";

export interface Task extends Omit<Handler<never, unknown>, "start"> {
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
  readonly line: Task[] = [];
  readonly beside: Task[] = [];

  /** `wake` is called when a job that was waiting for a promise can go on. */
  constructor(private readonly wake: () => void) {}

  /** Whether any job could use a slice now. */
  get ready(): boolean {
    return !!this.line[0]?.resume || this.beside.some((task) => task.resume);
  }

  add(id: number, manner: Omit<Handler<never, unknown>, "start">, job: Job<unknown>): void {
    const task = { ...manner, id, job, resume: () => job.next(), startedAt: Infinity, reportedAt: 0 };
    (task.role === "aside" ? this.beside : this.line).push(task);
  }

  find(id: number): Task | undefined {
    return [...this.line, ...this.beside].find((task) => task.id === id);
  }

  remove(task: Task): void {
    const list = this.line.includes(task) ? this.line : this.beside;
    if (list[0] === task) list.shift();
    else list.splice(list.indexOf(task), 1);
  }

  /** Puts `task` last among the jobs that run beside the line. */
  setAside(task: Task): void {
    this.remove(task);
    this.beside.push(task);
  }

  /** Rests `task` until `promise` has settled. */
  await(task: Task, promise: Promise<unknown>): void {
    const wake = (resume: Task["resume"]): void => {
      task.resume = resume;
      this.wake();
    };
    task.resume = null;
    promise.then(
      (value) => wake(() => task.job.next(value)),
      (error) => wake(() => task.job.throw(error)),
    );
  }
}

/** `code` is stable, and the message is fit to show to whoever asked. */
export interface Failure<Code extends string = string> {
  ok: false;
  code: Code;
  message: string;
}

export type Decision<Value extends object = { message: string }, Code extends string = string> =
  | ({ ok: true } & Value)
  | Failure<Code>;

export const fail = <Code extends string>(code: Code, message: string): Failure<Code> => ({ ok: false, code, message });

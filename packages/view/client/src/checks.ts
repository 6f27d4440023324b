// What the server would hang up for throws here instead.
import { accepts, type ClientMessage, clientMessages, fits, LINE_LENGTH_MAX } from '@portalspace/protocol';

export function lineOf(text: string): string {
  if (fits(text, LINE_LENGTH_MAX)) return text.toWellFormed();
  throw new RangeError(`A line may have ${LINE_LENGTH_MAX} characters, and this has ${Array.from(text).length}.`);
}

export function checked(message: ClientMessage): ClientMessage {
  for (const [name, field] of Object.entries(clientMessages[message.type].fields)) {
    const value: unknown = Reflect.get(message, name);
    if (!accepts<unknown>(field, value)) throw new RangeError(`"${String(value)}" is not a valid ${name}.`);
  }
  return message;
}

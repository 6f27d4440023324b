/**
 * A handler for each of these messages. Their type comes from the message table, so a row without its handler does not
 * compile. `Context` is whatever the receiver passes along, such as the sender or the time.
 */
export type Handlers<Message extends { type: string }, Context> = {
  readonly [One in Message as One['type']]: (message: One, context: Context) => void;
};

export function dispatch<Message extends { type: string }, Context>(
  handlers: Handlers<NoInfer<Message>, Context>,
  message: Message,
  context: Context,
): void {
  const handler = Reflect.get(handlers, message.type) as (message: Message, context: Context) => void;
  handler(message, context);
}

/** Bad input from a person. Its message names the cause and the fix, and is shown as it is, with no stack. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

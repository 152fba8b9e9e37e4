/** Small choices that outlive the page. Without storage they last for the visit. */

const PREFIX = "boundless.1.";

interface Preference<Value> {
  value: Value;
}

/** `accepts` rejects what another version, or a person, may have left in storage. By default it checks the type. */
export function preference<Value extends string | number | boolean>(
  name: string,
  initial: Value,
  accepts: (stored: unknown) => boolean = (stored) => typeof stored === typeof initial,
): Preference<Value> {
  let current = initial;
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
    if (accepts(stored)) current = stored as Value;
  } catch {
    // Denied or damaged storage leaves the initial value.
  }
  return {
    get value(): Value {
      return current;
    },
    set value(next: Value) {
      current = next;
      try {
        localStorage.setItem(PREFIX + name, JSON.stringify(next));
      } catch {
        // Saving tells the user when storage fails; a preference is not worth a second message.
      }
    },
  };
}

/** A preference among fixed choices, of which the first is the default. */
export function choice<const Value extends string>(
  name: string,
  choices: readonly [Value, ...Value[]],
): Preference<Value> {
  return preference(name, choices[0], (stored) => choices.includes(stored as Value));
}

/** An input has the right type and length, but its content is refused. The message gives the reason. */
export class FourfoldError extends Error {
  override name = "FourfoldError";
}

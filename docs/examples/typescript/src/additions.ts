// Compiles only while the types accept a remark, and a later version's members and values. Nothing imports it.
import type * as spec from "./generated/types.js";

({
  kind: "error",
  ignored_arguments: ["colour"],
  error: { code: "ADDED_LATER", message: "Something failed.", added_later: true },
  request_info: {},
}) satisfies spec.GopherResult;

["page_changed", "added_later"] satisfies spec.GopherText["warnings"];

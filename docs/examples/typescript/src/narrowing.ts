// Compiles only while `kind` narrows a result to exactly one named type. Nothing imports it.
import type * as spec from "./generated/types.js";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type ByKind<Result extends { kind: string }> = { [Kind in Result["kind"]]: Extract<Result, { kind: Kind }> };

interface GopherKinds {
  menu: spec.GopherMenu;
  text: spec.GopherText;
  binary: spec.GopherBinary;
  error: spec.ErrorResult;
}

interface GeminiKinds {
  gemtext: spec.GeminiGemtext;
  success: spec.GeminiSuccess;
  binary: spec.GeminiBinary;
  input: spec.GeminiInput;
  redirect: spec.GeminiRedirect;
  certificate: spec.GeminiCertificate;
  error: spec.ErrorResult;
}

true satisfies Same<ByKind<spec.GopherResult>, GopherKinds>;
true satisfies Same<ByKind<spec.GeminiResult>, GeminiKinds>;

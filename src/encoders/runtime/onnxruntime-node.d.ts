// This release ships no declarations. It exports what its dependency does.
declare module "onnxruntime-node" {
  export * from "onnxruntime-common";
}

// The engine's explanations use the same words as the drawings.
export { listed, shortened, unitLabel, waitWordings } from '../../../wasm-free-core';

// The functions that are compiled from the rules at run time. ../code/node.ts describes them.
export declare function setLimit(limit: usize): i32;
export declare function branch(state: usize, frame: usize): i32;

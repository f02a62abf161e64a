// The functions that are compiled from the rules at run time. ../code.ts describes them.
export declare function setLimit(limit: usize): i32;
export declare function branch(key: usize, moves: usize, free: usize, endings: usize): i32;
export declare function settle(state: usize, place: usize, free: usize, values: usize): i32;

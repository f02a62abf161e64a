// The functions that are compiled from the rules at run time. `TableFunctions` describes them.
export declare function setLimit(limit: usize): i32;
export declare function level(key: usize): u32;
export declare function expand(key: usize, entries: usize, free: usize, expansion: u32): i32;
export declare function markResets(state: usize, entries: usize, count: i32): i32;
export declare function pack(state: usize, key: usize): u32;
export declare function isLegal(state: usize, free: usize): u32;

// The functions that are compiled from the rules at run time. `TableFunctions` describes them.
export declare function setLimit(limit: usize): i32;
export declare function expand(key: usize, entries: usize, free: usize, expansion: u32): i32;

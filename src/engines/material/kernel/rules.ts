// The functions that are compiled from the rules at run time. `MaterialFunctions` describes them.
export declare function setLimit(limit: usize): i32;
export declare function judge(state: usize, free: usize): u32;
export declare function expand(scratch: usize, free: usize, tier: usize, stamp: u64): usize;
export declare function leadsTo(state: usize, child: usize, free: usize): u32;

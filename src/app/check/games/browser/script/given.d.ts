// What `tab.rs` gives the script.
declare const isUntouched: boolean;
declare const playerNames: string[];
declare function tttReport(json: string): void;

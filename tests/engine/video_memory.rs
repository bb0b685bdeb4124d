//! Running out of video memory. A software driver's is the process's own, so a limit on that stands in.

use std::process::Command;

#[test]
fn running_out_is_a_message_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let render =
        r#"ulimit -v 3000000; exec "$0" render --adapter llvmpipe --threads 1 --size 16000x16000 -o big.png"#;
    let output = Command::new("sh")
        .args(["-c", render, env!("CARGO_BIN_EXE_quadscroll")])
        // Each of the driver's threads takes address space too.
        .env("LP_NUM_THREADS", "1")
        .current_dir(&folder)
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains("out of memory; try"), "{message}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

//! Files as people save them.

/// The text of a file in UTF-8, or in UTF-16 with its byte order mark. What another encoding spells beyond ASCII
/// becomes U+FFFD, which does no harm in a comment. Every line ends in `\n`, so that no parser need know of `\r`.
pub fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // DOS editors end a file with Ctrl-Z, and later ones may add a line end to that.
    let text = text.trim_end().strip_suffix('\x1a').map_or(&*text, |rest| rest.trim_end_matches('\x1a'));
    if !text.contains('\r') {
        return text.to_owned();
    }
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        // A file that was converted twice has CR CR LF.
        let body = line.strip_suffix('\n').map_or(line, |body| body.trim_end_matches('\r'));
        for (index, part) in body.split('\r').enumerate() {
            clean.extend([if index > 0 { "\n" } else { "" }, part]);
        }
        clean.extend(line.ends_with('\n').then_some('\n'));
    }
    clean
}

/// Whether the ASCII character after `before` may be the second byte of a character in GBK, Big5 or Shift-JIS. There
/// it can look like a backslash, as in Shift-JIS's 表. The first byte is then U+FFFD, or by chance a part of valid UTF-8.
pub fn may_be_cut_character(before: &str) -> bool {
    before.ends_with(|last: char| !last.is_ascii())
}

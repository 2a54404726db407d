//! Tells what a spreadsheet shows for a formula that has failed, in any program and language.

/// Those that end in no mark, and so look like a hashtag. Most stand for "not available".
const UNMARKED: [&str; 5] = ["NV", "YOK", "BRAK", "HIÁNYZIK", "SAKNAS"];

/// Those of Access, which are not in capitals.
const OF_DATABASES: [&str; 6] = ["#Error", "#Name?", "#Num!", "#Div/0!", "#Type!", "#Deleted"];

/// Such as `#SPILL!`, `#¿NOMBRE?`, `#Н/Д`, `Err:502`, and the `###` of a column that is too narrow.
pub fn is_failure(cell: &str) -> bool {
    if OF_DATABASES.contains(&cell) {
        return true;
    }
    if let Some((word, code)) = cell.split_once(':') {
        let is_code = code.len() == 3 && code.starts_with('5') && code.parse::<u16>().is_ok();
        return is_code && word.trim_end().chars().all(char::is_alphabetic) && is_error_word(word);
    }
    let Some(rest) = cell.strip_prefix('#') else {
        return false;
    };
    let name = rest.trim_start_matches(['¡', '¿']);
    let is_part = |letter: char| letter.is_alphanumeric() || "/_. ".contains(letter);
    let word = name.strip_suffix(['!', '?']).unwrap_or(name);
    let is_shouted = word.starts_with(char::is_alphabetic)
        && word.chars().all(|it| is_part(it) && !it.is_lowercase())
        && word.split(' ').count() <= 2;
    let is_marked = word != name || word.contains(['/', '_']) || UNMARKED.contains(&word);
    (is_shouted && is_marked) || (rest.len() > 1 && rest.chars().all(|letter| letter == '#'))
}

/// LibreOffice puts its language's word for "error" before a code.
fn is_error_word(word: &str) -> bool {
    const STEMS: &str =
        "err fehler fout fel feil fejl virhe błąd chyba hiba hata ошибка エラー 错误 오류";
    let word = word.to_lowercase();
    STEMS.split(' ').any(|stem| word.starts_with(stem))
}

#[cfg(test)]
mod tests {
    use super::is_failure;

    #[test]
    fn error_values_are_told_from_text_that_begins_alike() {
        let failures = "#N/A|#DIV/0!|#CALC!|#GETTING_DATA|#BEZUG!|#NV|#¡VALOR!|#¿NOMBRE?|#ИМЯ?|\
                        #Н/Д|#名前?|#DEEL/0!|Err:508|Fehler:502|Err :522|#Name?|#####";
        for cell in failures.split('|') {
            assert!(is_failure(cell), "{cell}");
        }
        for cell in "#1!|#|#YOLO|#blessed!|#FF0000|#ONE OF A KIND!|Room:502|Err: no|N/A".split('|')
        {
            assert!(!is_failure(cell), "{cell}");
        }
    }
}

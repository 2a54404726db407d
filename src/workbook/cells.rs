//! Writes a workbook's cell as a spreadsheet would show it.

use calamine::{CellErrorType, Data, ExcelDateTime};

const SECONDS_IN_A_DAY: f64 = 86_400.0;

pub fn text_of(cell: &Data) -> String {
    match cell {
        Data::Float(number) => shown(*number),
        Data::Bool(is_set) => is_set.to_string().to_uppercase(),
        Data::DateTime(moment) => date_or_time(moment),
        Data::DateTimeIso(moment) => moment.replace("T00:00:00", "").replace('T', " "),
        Data::DurationIso(span) => seconds_in(span).map_or(span.clone(), clock),
        Data::Error(CellErrorType::Other(_)) => "#ERROR!".into(),
        other => other.to_string(),
    }
}

pub fn percentage(share: f64) -> String {
    shown(share * 100.0) + "%"
}

/// A spreadsheet shows 15 digits, and so hides what its arithmetic gets wrong beyond them.
fn shown(number: f64) -> String {
    let rounded: f64 = format!("{number:.14e}").parse().unwrap_or(number);
    (rounded + 0.0).to_string()
}

/// Its bare number of days would pass for a value.
fn date_or_time(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if moment.is_duration() || days < 1.0 {
        return clock(days * SECONDS_IN_A_DAY);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let date = format!("{year}-{month:02}-{day:02}");
    match days.fract() * SECONDS_IN_A_DAY {
        seconds if seconds < 0.5 => date,
        seconds => format!("{date} {}", clock(seconds)),
    }
}

fn clock(seconds: f64) -> String {
    let (sign, seconds) = (
        if seconds < 0.0 { "-" } else { "" },
        seconds.abs().round() as u64,
    );
    let time = format!("{sign}{}:{:02}", seconds / 3600, seconds / 60 % 60);
    match seconds % 60 {
        0 => time,
        rest => format!("{time}:{rest:02}"),
    }
}

/// Of a time as OpenDocument writes it: `PT12H30M00S`.
fn seconds_in(span: &str) -> Option<f64> {
    let parts = span.strip_prefix("PT")?.split_terminator(['H', 'M', 'S']);
    let parts: Vec<f64> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [hours, minutes, seconds] = parts[..] else {
        return None;
    };
    Some(hours * 3600.0 + minutes * 60.0 + seconds)
}

#[cfg(test)]
mod tests {
    use calamine::ExcelDateTimeType::{DateTime, TimeDelta};

    use super::*;

    #[test]
    fn a_cell_is_written_as_it_is_shown() {
        let moment = |days, sort| Data::DateTime(ExcelDateTime::new(days, sort, false));
        for (cell, text) in [
            (Data::Float(0.1 + 0.2), "0.3"),
            (Data::Float(1.1 * 3.0 - 0.3), "3"),
            (Data::Float(-0.0), "0"),
            (moment(0.75, DateTime), "18:00"),
            (moment(1.5 + 7.0 / SECONDS_IN_A_DAY, TimeDelta), "36:00:07"),
            (moment(46024.0, DateTime), "2026-01-02"),
            (moment(46024.25, DateTime), "2026-01-02 6:00"),
            (Data::DurationIso("PT09H05M00S".into()), "9:05"),
            (
                Data::DateTimeIso("2026-01-02T00:00:00".into()),
                "2026-01-02",
            ),
        ] {
            assert_eq!(text_of(&cell), text);
        }
    }
}

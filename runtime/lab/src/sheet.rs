//! Results as rows and columns, for CSV files and databases.

use std::io;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell<'a> {
    Empty,
    Number(i64),
    Real(f64),
    Text(&'a str),
}

/// Takes rows in order, with a cell for each column.
pub type Sink<'s> = &'s mut dyn FnMut(&[Cell<'_>]) -> io::Result<()>;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet<'a> {
    pub name: &'static str,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell<'a>>>,
}

//! Translators' files, with their problems as diagnostics.

use evc_lint::LintOptions;
use evc_load::TranslationFile;
use evc_model::{Code, Diagnostic, Model, Origin, Site, Sources};
use evc_translate::{Language, Messages, PoFile, compile};
use evc_vm::Rules;

/// Adds the translations to the rules, and their files to the sources. One that cannot be read is
/// left out, and the game plays without it.
pub fn bundle(
    (rules, model): (&mut Rules, &Model),
    files: &[TranslationFile],
    lints: &LintOptions,
    sources: &mut Sources,
) -> Vec<Diagnostic> {
    if files.is_empty() {
        return Vec::new();
    }
    let messages = Messages::of(model, rules);
    let (mut translations, mut found, mut languages) = (Vec::new(), Vec::new(), Vec::new());
    for file in files {
        let text = file.text.clone().unwrap_or_default();
        let source = sources.add(file.path.clone(), String::new(), text, Origin::Own);
        let (language, entries) = match read(file, source, &languages) {
            Ok(read) => read,
            Err(error) => {
                found.push(*error);
                continue;
            }
        };
        let compiled = compile(&entries, source, &messages, &language);
        if let Some(proofreader) = lints.proofreader.filter(|_| !lints.skips_text) {
            found.extend(compiled.misfits(rules, proofreader));
        }
        found.extend(compiled.diagnostics);
        translations.push(compiled.translation);
        languages.push(language);
    }
    drop(messages);
    rules.add_translations(translations);
    found
}

fn read(
    file: &TranslationFile,
    source: u32,
    earlier: &[Language],
) -> Result<(Language, PoFile), Box<Diagnostic>> {
    let error = |range, message| {
        Diagnostic::error(Code::BadTranslation, Site::in_file(source, range), message)
    };
    let text = (file.text.as_ref()).map_err(|cause| {
        error(
            0..0,
            format!("cannot read `{}`: {cause}", file.path.display()),
        )
    })?;
    let language = Language::named(&file.language())
        .map_err(|problem| error(0..0, problem).help("Name the file after its language."))?;
    if earlier.contains(&language) {
        return Err(error(0..0, format!("another file is for `{}` too", language.code)).into());
    }
    let entries = PoFile::read(text).map_err(|it| error(it.range, it.message))?;
    Ok((language, entries))
}

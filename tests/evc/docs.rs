//! The snippets in the docs compile, and the tutorial works.

use std::fs;
use std::path::{Path, PathBuf};

use crate::pictures::plain_png;
use crate::project::{Project, repository};

struct Block {
    /// The page from the block before up to this one.
    prose: String,
    language: String,
    text: String,
}

fn blocks(page: &str) -> Vec<Block> {
    let page = fs::read_to_string(repository().join(page)).unwrap();
    let parts: Vec<&str> = page.split("\n```").collect();
    let block = |pair: &[&str]| {
        let (language, text) = pair[1].split_once('\n').unwrap();
        Block {
            prose: pair[0].replace('\n', " "),
            language: language.to_owned(),
            text: format!("{text}\n"),
        }
    };
    parts.chunks_exact(2).map(block).collect()
}

fn pages() -> Vec<String> {
    let paths = fs::read_dir(repository().join("docs")).unwrap();
    let names = paths.map(|page| page.unwrap().file_name().into_string().unwrap());
    let has_own_test = |name: &str| matches!(name, "tutorial.md" | "cookbook.md");
    let pages = names.filter(|name| name.ends_with(".md") && !has_own_test(name));
    let pages = pages.map(|name| format!("docs/{name}"));
    pages.chain(["README.md".into()]).collect()
}

/// A snippet that begins with `use` is a game. The others of a page make one together, with what
/// `docs/PAGE.evc` beside this file adds.
#[test]
fn every_snippet_in_the_docs_compiles_and_passes() {
    let mut count = 0;
    for page in pages() {
        let snippets = blocks(&page)
            .into_iter()
            .filter(|block| block.language == "evc");
        let (mut games, parts): (Vec<_>, Vec<_>) = snippets
            .map(|block| block.text)
            .partition(|text| text.starts_with("use "));
        count += games.len() + parts.len();
        if !parts.is_empty() {
            let context = PathBuf::from("tests/evc").join(&page).with_extension("evc");
            games.push(
                parts.join("\n")
                    + &fs::read_to_string(repository().join(context)).unwrap_or_default(),
            );
        }
        for game in games {
            let project =
                Project::with_source(&game).file("art/busy-bee.png", plain_png([9, 9, 9]));
            for command in ["check", "test"] {
                let run = project.evc(command);
                assert_eq!(run.status, 0, "{page}: {}{}", run.stdout, run.stderr);
            }
        }
    }
    assert!(count >= 15);
}

#[test]
fn no_snippet_hides_from_that_test() {
    for page in pages() {
        for block in blocks(&page)
            .iter()
            .filter(|block| matches!(&*block.language, "" | "text"))
        {
            let opens_block =
                |row: &str| row.starts_with(char::is_lowercase) && row.ends_with(" {");
            assert!(
                !block.text.lines().any(opens_block),
                "{page}: {}",
                block.text
            );
        }
    }
}

/// The recipes are pasted where the page says, and `docs/cookbook*.evc` beside this file play them.
#[test]
fn every_recipe_in_the_cookbook_is_clean_and_does_what_it_says() {
    let recipes = blocks("docs/cookbook.md");
    let begins_last_part = |recipe: &Block| recipe.prose.contains("## With a stack and lands");
    let (for_skirmish, for_stack) =
        recipes.split_at(recipes.iter().position(begins_last_part).unwrap());

    let set = Project::empty();
    set.evc("new . --from skirmish").succeeds();
    try_recipes(&set, for_skirmish, "cookbook.evc");

    let example = Project::empty();
    copy_folder(&repository().join("examples/stack"), &example.path(""));
    try_recipes(&example, for_stack, "cookbook-stack.evc");
}

fn try_recipes(project: &Project, recipes: &[Block], tests: &str) {
    let tests = fs::read_to_string(repository().join("tests/evc/docs").join(tests)).unwrap();
    let mut cards = project.read("cards.evc");
    for recipe in recipes {
        assert_eq!(recipe.language, "evc", "{}", recipe.text);
        let is_tested = |name: &str| tests.contains(&format!("test \"{name}"));
        let mut quoted = recipe.text.split('"').skip(1).step_by(2);
        assert!(quoted.any(is_tested), "no test plays\n{}", recipe.text);
        cards.push('\n');
        cards.push_str(&recipe.text);
    }
    project.write("cards.evc", cards);
    project.write("tests/recipes.evc", tests);
    project.evc("check --deny warnings").succeeds();
    project.evc("test").passes_some_tests();
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::copy(entry.path(), copy).unwrap();
        }
    }
}

/// Each snippet is added to the file that is named before it, each command is run, and each text is
/// what the last command printed.
#[test]
fn the_tutorial_works_from_start_to_end() {
    let project = Project::empty();
    let mut folder = String::new();
    let mut printed = String::new();
    for Block {
        prose,
        language,
        text,
    } in blocks("docs/tutorial.md")
    {
        if let Some((_, edit)) = prose.split_once("raise Toad's cost to ") {
            let cards = project.read("frog-wars/cards.evc");
            let dearer = format!("\"Toad\" {{\n  cost {}", &edit[..1]);
            project.write(
                "frog-wars/cards.evc",
                cards.replace("\"Toad\" {\n  cost 1", &dearer),
            );
        }
        match language.as_str() {
            "text" => assert!(printed.contains(text.trim()), "{text}is not in\n{printed}"),
            "sh" => {
                for line in text.lines() {
                    match line.split_once(' ').unwrap() {
                        ("cd", name) => folder = format!("{name}/"),
                        (_, call) => printed = run(&project, &folder, call),
                    }
                }
            }
            _ => {
                let name = prose
                    .rsplit("Add this to `")
                    .next()
                    .unwrap()
                    .split('`')
                    .next()
                    .unwrap();
                let old = fs::read_to_string(project.path(&format!("{folder}{name}")));
                project.write(
                    &format!("{folder}{name}"),
                    old.unwrap_or_default() + "\n" + &text,
                );
            }
        }
    }
    assert!(project.path("frog-wars/swamp.pdf").is_file());
    assert!(run(&project, &folder, "check --deny warnings").contains("14 cards"));
}

fn run(project: &Project, folder: &str, call: &str) -> String {
    let arguments = match call.split(' ').next().unwrap() {
        "balance" => format!("{call} --games 600"),
        // Nobody is there to play, so the same decks are played by agents.
        "play" => call.replacen("play", "sim", 1),
        _ => call.to_owned(),
    };
    let printed = project.evc_in(folder, &arguments).succeeds().stdout;
    if call == "balance" {
        assert!(
            printed.lines().nth(3).unwrap().contains("Toad"),
            "{printed}"
        );
    }
    printed
}

use crate::project::{Project, repository};

#[test]
fn the_examples_in_the_docs_compile_and_pass() {
    let mut examples = 0;
    let pages = std::fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|page| page.unwrap().path());
    for page in pages
        .chain([repository().join("README.md")])
        .filter(|page| page.is_file())
    {
        let text = std::fs::read_to_string(&page).unwrap();
        for block in text.split("```evc\n").skip(1) {
            Project::with_source(block.split("```").next().unwrap())
                .evc("test")
                .succeeds();
            examples += 1;
        }
    }
    assert!(examples >= 3);
}

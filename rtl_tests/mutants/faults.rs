//! Finds every place in a kernel where one token can be changed, and plants a seeded sample of them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use proc_macro2::Span;
use quote::{ToTokens, format_ident};
use sha2::{Digest, Sha256};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, BinOp, Expr, Lit, UnOp, parse_quote};

use crate::switch::MAX_FAULTS;

const KERNEL_FOLDERS: [&str; 4] = [
    "src/games",
    "src/rtl",
    "src/drivers",
    "crates/hdl/src/parts",
];
/// The crates of those folders. Each gets the switches.
const LIBRARIES: [&str; 2] = ["src/lib.rs", "crates/hdl/src/lib.rs"];

pub(crate) struct Fault {
    pub(crate) number: usize,
    pub(crate) file: PathBuf,
    /// The file, the method and the line's text, with no line number, so that other edits leave it alone.
    pub(crate) description: String,
}

pub(crate) fn plant(count: usize, seed: u64) -> Result<Vec<Fault>> {
    let mut files = Vec::new();
    for folder in KERNEL_FOLDERS {
        files.extend(rust_files(Path::new(folder))?);
    }
    // A part's monitor is a test itself.
    files.retain(|file| !file.ends_with("proof.rs"));
    let mut faults = Vec::new();
    for file in &files {
        visit(file, &mut faults, &[])?;
    }
    ensure!(
        faults.len() <= MAX_FAULTS,
        "raise MAX_FAULTS to {}",
        faults.len()
    );
    println!("The kernels have {} places for a fault", faults.len());

    // Drawing by a hash keeps most of the sample as it was when a kernel changes.
    faults.sort_by_cached_key(|fault| {
        Sha256::digest(format!("{seed} {}", fault.description)).to_vec()
    });
    faults.truncate(count);
    let chosen: Vec<usize> = faults.iter().map(|fault| fault.number).collect();
    let mut again = Vec::new();
    for file in &files {
        let planted = visit(file, &mut again, &chosen)?;
        if faults.iter().any(|fault| fault.file == *file) {
            fs::write(file, planted)?;
        }
    }

    let switch = fs::canonicalize("rtl_tests/mutants/switch.rs")?;
    let switch = format!("#[macro_use] #[path = {switch:?}] mod switch;");
    let allow = "#![allow(warnings, arithmetic_overflow, unconditional_panic)]";
    let declare = |number| format!("switch!(Fault{number}, {number});\n");
    let switches: String = chosen.iter().map(declare).collect();
    for file in LIBRARIES {
        let library = fs::read_to_string(file)?;
        fs::write(file, [allow, &library, &switch, &switches].join("\n"))?;
    }
    Ok(faults)
}

fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(rust_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// Adds the file's possible faults to `found`, and returns its code with the `chosen` ones planted.
fn visit(file: &Path, found: &mut Vec<Fault>, chosen: &[usize]) -> Result<String> {
    let source = fs::read_to_string(file)?;
    let mut tree = syn::parse_file(&source)?;
    let mut planter = Planter {
        file,
        source: &source,
        variants: Variants::named_in(&mut tree),
        in_kernel_impl: false,
        method: None,
        found,
        chosen,
    };
    planter.visit_file_mut(&mut tree);
    Ok(tree.into_token_stream().to_string())
}

/// Each `Enum::Variant` that a file names.
struct Variants(Vec<syn::Path>);

impl Variants {
    fn named_in(tree: &mut syn::File) -> Self {
        let mut variants = Self(Vec::new());
        variants.visit_file_mut(tree);
        variants
    }

    /// The next variant of the same enum.
    fn after(&self, path: &syn::Path) -> Option<&syn::Path> {
        let at = self.0.iter().position(|known| known == path)?;
        let mut others = self.0[at + 1..].iter().chain(&self.0[..at]);
        others.find(|other| other.segments[0] == path.segments[0])
    }
}

impl VisitMut for Variants {
    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        let is_camel_case = |segment: &syn::PathSegment| {
            let name = segment.ident.to_string();
            // A note, such as `B2`, has no small letter.
            name.starts_with(char::is_uppercase)
                && (name.len() == 2 || name.contains(char::is_lowercase))
        };
        let path = &expr.path;
        if path.segments.len() == 2
            && path.segments.iter().all(is_camel_case)
            && !self.0.contains(path)
        {
            self.0.push(path.clone());
        }
    }
}

struct Planter<'a> {
    file: &'a Path,
    source: &'a str,
    variants: Variants,
    in_kernel_impl: bool,
    /// The kernel that is being visited.
    method: Option<String>,
    found: &'a mut Vec<Fault>,
    chosen: &'a [usize],
}

impl Planter<'_> {
    /// `expr` with one token changed, where that token is, and what it has become.
    fn mutated(&self, expr: &Expr) -> Option<(Expr, Span, String)> {
        let mut wrong = expr.clone();
        let (span, token) = match &mut wrong {
            Expr::Binary(binary) => {
                let span = binary.op.span();
                binary.op = other_operator(binary.op)?;
                (span, binary.op.to_token_stream())
            }
            Expr::Unary(unary) if matches!(unary.op, UnOp::Not(_)) => {
                return Some(((*unary.expr).clone(), unary.op.span(), String::new()));
            }
            Expr::Lit(literal) => {
                let span = literal.span();
                literal.lit = other_literal(&literal.lit)?;
                (span, literal.to_token_stream())
            }
            Expr::Path(path) => {
                let span = path.span();
                path.path = self.variants.after(&path.path)?.clone();
                (span, path.to_token_stream())
            }
            Expr::MethodCall(call) if call.method == "any" || call.method == "all" => {
                let span = call.method.span();
                call.method = format_ident!("{}", if call.method == "any" { "all" } else { "any" });
                (span, call.method.to_token_stream())
            }
            _ => return None,
        };
        Some((wrong, span, token.to_string().replace(' ', "")))
    }

    /// Shows the change within its line, as `[old => new]`.
    fn describe(&self, method: &str, span: Span, token: &str) -> String {
        let (before, rest) = self.source.split_at(span.byte_range().start);
        let (old, after) = rest.split_at(span.byte_range().len());
        let before = before.rsplit('\n').next().unwrap_or_default().trim_start();
        let after = after.lines().next().unwrap_or_default();
        let plain = format!(
            "{}, {method}: {before}[{old} => {token}]{after}",
            self.file.display()
        );
        match self
            .found
            .iter()
            .filter(|fault| fault.description.starts_with(&plain))
            .count()
        {
            0 => plain,
            earlier => format!("{plain} (#{})", earlier + 1),
        }
    }
}

impl VisitMut for Planter<'_> {
    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        self.in_kernel_impl = block.attrs.iter().any(is_kernel);
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_impl_item_fn_mut(&mut self, method: &mut syn::ImplItemFn) {
        if (self.in_kernel_impl && method.sig.receiver().is_some())
            || method.attrs.iter().any(is_kernel)
        {
            self.method = Some(method.sig.ident.to_string());
            self.visit_block_mut(&mut method.block);
            self.method = None;
        }
    }

    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        if function.attrs.iter().any(is_kernel) {
            self.method = Some(function.sig.ident.to_string());
            self.visit_block_mut(&mut function.block);
            self.method = None;
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let Some(method) = self.method.clone() else {
            return;
        };
        // These, and the patterns and generic arguments below, must be known before the circuit runs.
        if matches!(
            expr,
            Expr::Const(_) | Expr::Range(_) | Expr::Index(_) | Expr::Cast(_)
        ) {
            return;
        }
        let mutated = self.mutated(expr);
        match expr {
            // The 1 of `1 << n` takes its width from its place, which it could not do behind a switch.
            Expr::Binary(shift)
                if matches!((&*shift.left, shift.op), (Expr::Lit(_), BinOp::Shl(_))) =>
            {
                self.visit_expr_mut(&mut shift.right);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        if let Some((wrong, span, token)) = mutated {
            let number = self.found.len();
            let description = self.describe(&method, span, &token);
            let file = self.file.into();
            self.found.push(Fault {
                number,
                file,
                description,
            });
            if self.chosen.contains(&number) {
                let switch = quote::format_ident!("Fault{number}");
                *expr = parse_quote!((if crate::#switch::default().acts { #wrong } else { #expr }));
            }
        }
    }

    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}

    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}

    fn visit_item_const_mut(&mut self, _: &mut syn::ItemConst) {}
}

fn is_kernel(attribute: &Attribute) -> bool {
    attribute.path().is_ident("kernel")
}

fn other_operator(operator: BinOp) -> Option<BinOp> {
    Some(match operator {
        BinOp::Add(_) => parse_quote!(-),
        BinOp::Sub(_) => parse_quote!(+),
        BinOp::Eq(_) => parse_quote!(!=),
        BinOp::Ne(_) => parse_quote!(==),
        BinOp::Lt(_) => parse_quote!(<=),
        BinOp::Le(_) => parse_quote!(<),
        BinOp::Gt(_) => parse_quote!(>=),
        BinOp::Ge(_) => parse_quote!(>),
        BinOp::And(_) => parse_quote!(||),
        BinOp::Or(_) => parse_quote!(&&),
        BinOp::BitAnd(_) | BinOp::BitXor(_) => parse_quote!(|),
        BinOp::BitOr(_) => parse_quote!(&),
        BinOp::Shl(_) => parse_quote!(>>),
        BinOp::Shr(_) => parse_quote!(<<),
        _ => return None,
    })
}

/// A number has its lowest bit flipped, so that it still fits its signal.
fn other_literal(literal: &Lit) -> Option<Lit> {
    let text = match literal {
        Lit::Bool(truth) => (!truth.value).to_string(),
        Lit::Int(number) => format!(
            "{}{}",
            number.base10_parse::<u128>().ok()? ^ 1,
            number.suffix()
        ),
        _ => return None,
    };
    syn::parse_str(&text).ok()
}

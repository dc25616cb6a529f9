//! Instances: from a component to the entity of its name, or to what another language or a vendor supplies.

use source::Span;
use source::codes::vhdl::{BAD_CONNECTION, TYPE_MISMATCH};

use super::ports::{Actual, Link};
use super::{Formals, Given, Setting};
use crate::elaborate::names::{Meaning, ScopeId};
use crate::elaborate::{Built, Elaborator, FrontEnd};
use crate::limits;
use crate::syntax::{self as ast, Association, Expr, ExprKind, Header, Item, Mode, Name, Unit, UnitKind};

/// An instance as it is written.
pub(super) struct Site<'a> {
    pub label: &'a str,
    /// Of the entity.
    pub name: &'a Name,
    pub architecture: Option<&'a Name>,
    pub scope: ScopeId,
    pub span: Span,
    pub associations: &'a [Association],
}

impl<'a> Elaborator<'a> {
    pub(super) fn instance(
        &mut self,
        item: &'a Item,
        unit: &'a Expr,
        syntax: Option<&'a ast::Instance>,
    ) -> Built<()> {
        let (Some(name), span) = (unit.last_name(), unit.span) else {
            return self.fail(
                &TYPE_MISMATCH,
                unit.span,
                "this is not a component",
                "name a component, or write `entity work.name`",
            );
        };
        if self.instances >= limits::INSTANCE_DEPTH {
            let what = format!("instances are nested too deeply: does `{}` hold itself?", name.text);
            return self.give_up(span, &what, limits::INSTANCE_DEPTH);
        }
        self.work(32, span)?;
        let (generics, associations) =
            syntax.map_or((&[][..], &[][..]), |syntax| (&syntax.generics, &syntax.ports));
        let mut site = Site {
            label: &item.label.as_ref().unwrap_or(name).text,
            name,
            architecture: syntax.and_then(|syntax| syntax.architecture.as_ref()),
            scope: self.scope,
            span,
            associations,
        };
        let settings = self.all(generics, |this, generic| {
            let formal = generic.choices.first();
            if formal.is_some_and(|formal| formal.as_name().is_none()) {
                return this.unsupported(span, "giving a generic in parts");
            }
            Ok(Setting {
                name: formal.and_then(Expr::as_name).map(|name| name.text.to_string()),
                value: (!matches!(generic.value.kind, ExprKind::Open))
                    .then_some(Given::Written(&generic.value, this.scope)),
                span: formal.unwrap_or(&generic.value).span,
            })
        })?;
        let component = match self.find(&name.key) {
            _ if syntax.is_some_and(|syntax| syntax.is_entity) => None,
            Some(Meaning::Component(own, header, home)) => Some((own, header, home)),
            _ if unit.as_name().is_none()
                && unit.first_name().is_some_and(|first| &*first.key == "work")
                && let ExprKind::Field(prefix, _) = &unit.kind
                && prefix.as_name().is_none() =>
            {
                if let Meaning::Component(own, header, home) = self.meaning(unit, None)? {
                    Some((own, header, home))
                } else {
                    None
                }
            }
            _ => None,
        };
        let Some((own, header, home)) = component else { return self.build_instance(&site, settings, None) };
        let applies = |binding: &&&ast::Binding| {
            binding.component.key == name.key
                && (binding.labels.is_empty()
                    || binding.labels.iter().any(|label| label.text.eq_ignore_ascii_case(site.label)))
        };
        if let Some(binding) = self.outwards().flat_map(|scope| &scope.bindings).find(applies) {
            (site.name, site.architecture) = (&binding.entity, binding.architecture.as_ref());
        }
        self.scoped(home, |this| {
            let values = this.generics(&own.text, &header.generics, settings, span)?;
            let setting = |(generic, value): (&ast::Object, _)| Setting {
                name: Some(generic.name.text.to_string()),
                value: Some(Given::Value(value)),
                span: generic.name.span,
            };
            let settings = header.generics.iter().zip(values).map(setting).collect();
            let links = this.component_links(&site, own, header)?;
            this.build_instance(&site, settings, Some(links))
        })
    }

    /// What each port of a component is connected to. An open input has the component's default.
    fn component_links(
        &mut self,
        site: &Site<'a>,
        component: &Name,
        header: &'a Header,
    ) -> Built<Vec<Link<'a>>> {
        let names: Vec<_> = header.ports.iter().map(|port| port.name.clone()).collect();
        let links = self.links(site, &component.text, &names)?;
        self.all(header.ports.iter().zip(links), |this, (port, mut link)| {
            link.ty = Some(this.subtype(&port.subtype)?);
            if let (true, Mode::In, Some(default)) = (link.actuals.is_empty(), port.mode, &port.value) {
                link.actuals.push(Actual { formal: None, value: default, scope: this.scope });
                link.is_default = true;
            }
            Ok(link)
        })
    }

    fn build_instance(
        &mut self,
        site: &Site<'a>,
        settings: Vec<Setting<'a>>,
        links: Option<Vec<Link<'a>>>,
    ) -> Built<()> {
        self.instances += 1;
        let built = self.inside(Some(site.label), ScopeId::ROOT, |this| {
            match this.library.primary(&site.name.key, UnitKind::Entity) {
                Some(entity) if !this.foreign.replaces(&entity.name) => {
                    this.entity_instance(site, entity, settings, links)
                }
                _ => this.foreign_instance(site, settings, links),
            }
        });
        self.instances -= 1;
        built
    }

    /// The links of a component, in the order of the ports that are really there.
    pub(super) fn rebind(
        &mut self,
        site: &Site<'a>,
        links: Option<Vec<Link<'a>>>,
        ports: &[Name],
    ) -> Built<Vec<Link<'a>>> {
        let Some(links) = links else { return self.links(site, &site.name.text, ports) };
        let mut bound: Vec<_> = ports.iter().cloned().map(Link::open).collect();
        let ports = &Formals::new(ports);
        self.all(links, |this, link| {
            let is_there = ports.find(&link.name.text).is_some();
            if is_there || !(link.actuals.is_empty() || link.is_default) {
                let number =
                    this.formal(&site.name.text, "port", ports, Some(&link.name.text), 0, link.name.span)?;
                bound[number] = link;
            }
            Ok(())
        })?;
        Ok(bound)
    }

    fn entity_instance(
        &mut self,
        site: &Site<'a>,
        entity: &'a Unit,
        settings: Vec<Setting<'a>>,
        links: Option<Vec<Link<'a>>>,
    ) -> Built<()> {
        self.admit(entity)?;
        self.generics(&entity.name, &entity.header.generics, settings, site.span)?;
        let names: Vec<_> = entity.header.ports.iter().map(|port| port.name.clone()).collect();
        let links = self.rebind(site, links, &names)?;
        let connected = self.all(entity.header.ports.iter().zip(&links), |this, (port, link)| {
            let reference = this.port(port, link);
            this.bind(&port.name, reference.clone().map(|(reference, _)| Meaning::Object(reference)))?;
            let (reference, is_shared) = reference?;
            if link.ty.as_ref().is_some_and(|ty| {
                !ty.is_like(&reference.ty)
                    || ty.depth > 0 && ty.is_bounded() && ty.length() != reference.ty.length()
            }) {
                let message = format!("the entity's port `{}` is {}", port.name.text, reference.ty);
                let fault = BAD_CONNECTION.at(link.name.span, message).label(port.name.span, "declared here");
                return Err(this.report(fault.help("give the component the same ports as the entity")));
            }
            if is_shared { Ok(()) } else { this.connect(reference, port.mode, link, false) }
        });
        self.architecture(entity, site.architecture).and(connected.map(drop))
    }
}

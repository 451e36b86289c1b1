result = {"workshared": doc.IsWorkshared, "links": [], "worksets": []}
for link_type in DB.FilteredElementCollector(doc).OfClass(DB.RevitLinkType):
    result["links"].append([DB.Element.Name.GetValue(link_type), str(link_type.GetLinkedFileStatus())])
if doc.IsWorkshared:
    result["central"] = DB.ModelPathUtils.ConvertModelPathToUserVisiblePath(doc.GetWorksharingCentralModelPath())
    for workset in DB.FilteredWorksetCollector(doc).OfKind(DB.WorksetKind.UserWorkset):
        members = DB.FilteredElementCollector(doc).WherePasses(DB.ElementWorksetFilter(workset.Id))
        result["worksets"].append([workset.Name, workset.IsOpen, workset.Owner, members.GetElementCount()])
    wall = DB.FilteredElementCollector(doc).OfClass(DB.Wall).FirstElement()
    result["wall"] = [
        doc.GetWorksetTable().GetWorkset(wall.WorksetId).Name,
        str(DB.WorksharingUtils.GetCheckoutStatus(doc, wall.Id)),
        DB.WorksharingUtils.GetWorksharingTooltipInfo(doc, wall.Id).Owner,
    ]

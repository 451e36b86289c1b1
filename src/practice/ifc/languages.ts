// Revit exports its own property sets in the language that it runs in. A name that is missing here is never guessed
// at: its parameter then counts as measured, or as not given.

/** Each row is an English name, then its names in other languages. */
const ROWS = `
Constraints|Abhängigkeiten|Contraintes|Restricciones|Vincoli|Restrições|Зависимости|约束|限制条件|拘束
Other|Sonstige|Andere|Autre|Otros|Altro|Outros|Прочее|其他|その他
Category|Kategorie|Catégorie|Categoría|Categoria|Категория|类别|カテゴリ
Family|Familie|Famille|Familia|Famiglia|Família|Семейство|族|ファミリ
Type|Typ|Tipo|Тип|类型|タイプ
Family and Type|Familie und Typ|Famille et type|Familia y tipo|Famiglia e tipo|Família e tipo|Семейство и типоразмер|族与类型|ファミリとタイプ
Type Id|Typ-ID|ID du type|ID de tipo|ID tipo|Код типа|类型 ID|タイプ ID
Type Name|Typname|Nom du type|Nombre de tipo|Nome del tipo|Nome do tipo|Имя типа|类型名称|タイプ名
Family Name|Familienname|Nom de la famille|Nombre de familia|Nome famiglia|Nome da família|Имя семейства|族名称|ファミリ名
Mark|Kennzeichen|Identifiant|Marca|Contrassegno|Марка|标记|マーク
Comments|Kommentare|Commentaires|Comentarios|Commenti|Comentários|Комментарии|注释|コメント
Type Mark|Typenmarkierung|Marque de type|Marca de tipo|Contrassegno tipo|Маркировка типоразмера|类型标记|マーク(タイプ)
Type Comments|Typenkommentare|Commentaires du type|Comentarios de tipo|Commenti sul tipo|Comentários de tipos|Комментарии к типоразмеру|类型注释
Description|Beschreibung|Descripción|Descrizione|Descrição|Описание|说明|説明
Manufacturer|Hersteller|Fabricant|Fabricante|Produttore|Изготовитель|制造商|製造元
Model|Modell|Modèle|Modelo|Modello|型号|モデル
Keynote|Bauelement|Note d'identification|Nota clave|Nota chiave|Nota-chave|Ключевая пометка|注释记号|キーノート
Assembly Code|Baugruppenkennzeichen|Code d'assemblage|Código de montaje|Codice assieme|Código de montagem|Код по классификатору|部件代码
Fire Rating|Feuerwiderstandsklasse|Protection contre l'incendie|Clasificación para incendios|Resistenza al fuoco|Огнестойкость|防火等级
OmniClass Number|OmniClass-Nummer|Numéro OmniClass|Número OmniClass|Numero OmniClass|Номер OmniClass|OmniClass 编号|OmniClass 番号
Name|Nom|Nombre|Nome|Имя|名称|名前
Number|Nummer|Numéro|Número|Numero|Номер|编号|番号
Department|Abteilung|Service|Departamento|Reparto|部门|部門
Length|Länge|Longueur|Longitud|Lunghezza|Comprimento|Длина|长度|長さ
Area|Fläche|Surface|Área|Площадь|面积|面積
Volume|Volumen|Объем|体积|容積
Perimeter|Umfang|Périmètre|Perímetro|Perimetro|Периметр|周长|周長
Width|Breite|Largeur|Anchura|Larghezza|Largura|Ширина|宽度|幅
Height|Höhe|Hauteur|Altura|Altezza|Высота|高度|高さ
Thickness|Dicke|Stärke|Epaisseur|Épaisseur|Grosor|Spessore|Espessura|Толщина|厚度|厚さ
Default Thickness|Standarddicke|Epaisseur par défaut|Grosor predeterminado|Spessore di default|Espessura-padrão|Толщина по умолчанию|默认的厚度
Level|Ebene|Niveau|Nivel|Livello|Nível|Уровень|标高|レベル
Base Level|Basisebene|Niveau de base|Nivel base|Livello di base|Nível base|Базовый уровень|底部标高|基準レベル
Top Level|Oberste Ebene|Niveau supérieur|Nivel superior|Livello superiore|Nível superior|Верхний уровень|顶部标高|上部レベル
Reference Level|Referenzebene|Niveau de référence|Nivel de referencia|Livello di riferimento|Nível de referência|Опорный уровень|参照标高|参照レベル
Base Constraint|Abhängigkeit unten|Basisabhängigkeit|Contrainte inférieure|Restricción de base|Vincolo di base|Restrição da base|Зависимость снизу|Базовая зависимость|底部约束|底部限制条件
Top Constraint|Abhängigkeit oben|Contrainte supérieure|Restricción superior|Vincolo parte superiore|Restrição superior|Зависимость сверху|顶部约束
Unconnected Height|Nicht verknüpfte Höhe|Hauteur non contrainte|Altura desconectada|Altezza non collegata|Неприсоединенная высота|无连接高度|指定高さ
Base Offset|Versatz unten|Basisversatz|Décalage inférieur|Desfase de base|Offset base|Deslocamento da base|Смещение снизу|底部偏移|基準レベル オフセット
Top Offset|Versatz oben|Décalage supérieur|Desfase superior|Offset superiore|Deslocamento superior|Смещение сверху|顶部偏移|上部レベル オフセット
Top is Attached|Oberkante ist fixiert|Partie supérieure attachée|La parte superior está enlazada|La parte superiore è associata|已附着顶部
Height Offset From Level|Höhenversatz von Ebene|Décalage par rapport au niveau|Desfase de altura desde nivel|Offset di altezza da livello|Altura do deslocamento do nível|Смещение от уровня|自标高的高度偏移
Base Offset From Level|Basisversatz von Ebene|Décalage inférieur par rapport au niveau|Desfase de base desde nivel|Offset della base dal livello
Sill Height|Brüstungshöhe|Hauteur de l'appui|Altura de antepecho|Altezza soglia|Altura do peitoril|Высота нижнего бруса|底高度|下枠の高さ
Head Height|Sturzhöhe|Hauteur du linteau|Altura de extremo inicial|Altezza estremità|Высота верхнего бруса|顶高度|上枠の高さ
Upper Limit|Obergrenze|Limite supérieure|Límite superior|Limite superiore|Limite superior|Верхний предел|上限
Limit Offset|Versatz Obergrenze|Décalage limite|Desfase de límite|Offset limite|Deslocamento do limite|Смещение предела|高度偏移
Unbounded Height|Ungebundene Höhe|Lichte Höhe|Hauteur non liée|Altura sin límites|Altezza non delimitata|Полная высота|房间标示高度
Room Bounding|Raumbegrenzung|Limite de pièce|Delimitación de habitación|Delimita il locale|Delimitação de ambientes|Граница помещения|房间边界|部屋境界
Structural|Tragwerk|Structure|Estructura|Strutturale|Estrutural|Несущие конструкции|结构|構造
Host|Basisbauteil|Hôte|Anfitrión|Hospedeiro|Основа|主体|ホスト
Phase Created|Phase erstellt|Phase de création|Fase de creación|Fase di creazione|Fase criada|Стадия возведения|创建的阶段|構築フェーズ
Phase Demolished|Phase abgebrochen|Phase de démolition|Fase de derribo|Fase di demolizione|Fase demolida|Стадия сноса|拆除的阶段|解体フェーズ
Phase|Fase|Стадия|相位|フェーズ
Workset|Bearbeitungsbereich|Sous-projet|Subproyecto|Рабочий набор|工作集|ワークセット
Function|Funktion|Fonction|Función|Funzione|Função|Функция|功能|機能
Interior|Innen|Intérieur|Interno|Внутренние слои|内部
Exterior|Außen|Extérieur|Esterno|Наружные слои|外部
Existing|Bestand|Existant|Existente|Esistente|Stato di Fatto|Существующие|现有|既存
Project Number|Projektnummer|Numéro de projet|Número de proyecto|Numero del progetto|Номер проекта|项目编号
Project Name|Projektname|Nom du projet|Nombre de proyecto|Nome del progetto|Наименование проекта|项目名称
Project Status|Projektstatus|Etat du projet|Estado de proyecto|Stato del progetto|Статус проекта|项目状态
Client Name|Auftraggeber|Nom du client|Nombre de cliente|Nome del cliente|Заказчик|客户姓名
Casework|Schreinerarbeiten|Meubles de rangement|Muebles de obra|Arredi fissi|Шкафы|橱柜|収納設備
Furniture|Möbel|Mobilier|Mobiliario|Arredi|Mobiliário|Мебель|家具
Generic Models|Allgemeines Modell|Modèles génériques|Modelos genéricos|Modelli generici|Обобщенные модели|常规模型|一般モデル
Specialty Equipment|Sonderausstattung|Equipement spécialisé|Equipos especializados|Attrezzature speciali|Специальное оборудование|专用设备
Plumbing Fixtures|Sanitärinstallationen|Appareils sanitaires|Aparatos sanitarios|Apparecchi idraulici|Сантехнические приборы|卫浴装置
Lighting Fixtures|Leuchten|Luminaires|Luminarias|Apparecchi per illuminazione|Осветительные приборы|照明设备
Planting|Bepflanzung|Plantes|Vegetación|Verde|Озеленение|植物
Columns|Stützen|Poteaux|Pilares|Pilastri|Колонны|柱
Structural Columns|Tragwerksstützen|Poteaux porteurs|Pilares estructurales|Pilastri strutturali|Несущие колонны|结构柱|構造柱
Site|Planimetria: Piattaforme|Site: Pads`;

const ENGLISH = new Map(
  ROWS.trim()
    .split('\n')
    .map((row) => row.split('|'))
    .flatMap(([english = '', ...others]) => others.map((other) => [other, english] as const)),
);

/** The English for the name of one of Revit's parameters, groups, categories or choices. Any other text is kept. */
export const inEnglish = (name: string): string => ENGLISH.get(name) ?? name;
